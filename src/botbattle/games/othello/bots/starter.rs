#[allow(unused_imports)]
use std::{eprint as print, eprintln as println}; // Anything you print goes to your bot's log.

// Return one of the moves, such as "d3". board[row][column] is 0 if empty, or else 1 or 2.
// board[0][0] is a1, and board[2][3] is d3.
fn choose_move(board: &[Vec<u8>], me: u8, moves: &[&str]) -> String {
    println!("I am player {me}, with {} ms, and a1 holds {}", time_left_ms(), board[0][0]);
    // This lights up a1: column 0, row 0.
    println!("@cell 0 0 gold");
    for square in moves {
        if ["a1", "h1", "a8", "h8"].contains(square) {
            return square.to_string(); // A corner never flips.
        }
    }
    moves[0].to_string() // Is another move better than the first?
}

// The time that this turn began with, bank included.
fn time_left_ms() -> u64 {
    match std::env::var("BOTBATTLE_CLOCK") {
        Ok(path) => std::fs::read_to_string(path).unwrap().trim().parse().unwrap(),
        Err(_) => 1000,
    }
}

// The rest talks to the arena, one line for each turn. You need not change it.
fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let parts: Vec<&str> = line.split(';').collect();
        let board: Vec<Vec<u8>> = parts[1]
            .split('/')
            .map(|row| row.bytes().map(|digit| digit - b'0').collect())
            .collect();
        let moves: Vec<&str> = parts[2].split(',').collect();
        std::println!("{}", choose_move(&board, parts[0].parse().unwrap(), &moves));
    }
}
