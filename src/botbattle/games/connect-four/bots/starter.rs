#[allow(unused_imports)]
use std::{eprint as print, eprintln as println}; // Anything you print goes to your bot's log.

// Return a column with room. board[row][column] is 0 if empty, or else 1 or 2.
fn choose_move(board: &[Vec<u8>], me: u8) -> usize {
    let top_row = &board[0];
    println!("I am player {me} and the top row is {top_row:?}");
    let middle = top_row.len() / 2;
    // This lights up that column's top cell.
    println!("@cell {middle} 0");
    if top_row[middle] == 0 {
        return middle;
    }
    let mut column = 0;
    while top_row[column] != 0 {
        column += 1;
    }
    column // The first column with room. Could another one win, or block?
}

// The rest talks to the arena, one line for each turn. You need not change it.
fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let (player, rows) = line.split_once(';').unwrap();
        let board: Vec<Vec<u8>> = rows
            .split('/')
            .map(|row| row.bytes().map(|digit| digit - b'0').collect())
            .collect();
        std::println!("{}", choose_move(&board, player.parse().unwrap()));
    }
}
