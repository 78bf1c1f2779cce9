#[allow(unused_imports)]
use std::{eprint as print, eprintln as println}; // Anything you print goes to your bot's log.

// Return one of the moves, such as "left". board[row][column] is a tile, or 0 if empty.
fn choose_move(board: &[Vec<u32>], moves: &[&str]) -> String {
    println!("The bottom row is {:?}", board[3]);
    // This draws an arrow down column 0.
    println!("@line 0 0 0 3");
    if moves.contains(&"down") {
        return "down".to_string();
    }
    moves[moves.len() - 1].to_string() // Would another move merge more tiles?
}

// The rest talks to the arena, one line for each turn. You need not change it.
fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let (rows, moves) = line.split_once(';').unwrap();
        let board: Vec<Vec<u32>> = rows
            .split('/')
            .map(|row| row.split(',').map(|tile| tile.parse().unwrap()).collect())
            .collect();
        let moves: Vec<&str> = moves.split(',').collect();
        std::println!("{}", choose_move(&board, &moves));
    }
}
