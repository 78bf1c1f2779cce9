#[allow(unused_imports)]
use std::{eprint as print, eprintln as println}; // Anything you print goes to your bot's log.

// Return a free cell, from 0 to 8. Each of `cells` is 0 if free, or else 1 or 2.
fn choose_move(cells: &[u8], me: u8) -> usize {
    println!("I am player {me} and I see {cells:?}");
    // This lights up column 1, row 1 of the board.
    println!("@cell 1 1");
    if cells[4] == 0 {
        return 4; // The centre.
    }
    let mut cell = 0;
    while cells[cell] != 0 {
        cell += 1;
    }
    cell // The first free cell. Could another one win, or block?
}

// The rest talks to the arena, one line for each turn. You need not change it.
fn main() {
    for line in std::io::stdin().lines() {
        let board = line.unwrap();
        let (player, digits) = board.split_once(';').unwrap();
        let cells: Vec<u8> = digits.bytes().map(|digit| digit - b'0').collect();
        std::println!("{}", choose_move(&cells, player.parse().unwrap()));
    }
}
