#[allow(unused_imports)]
use std::{eprint as print, eprintln as println}; // Anything you print goes to your bot's log.

// Return 'N', 'E', 'S' or 'W'. You are at board[row][column], and '.' is an empty cell.
fn choose_move(board: &[Vec<char>], row: usize, column: usize) -> char {
    println!("I am at row {row}, column {column}");
    // This lights up my cell on the board.
    println!("@cell {column} {row}");
    for way in ['N', 'E', 'S', 'W'] {
        let (next_row, next_column) = step(board, row, column, way);
        if board[next_row][next_column] == '.' {
            return way; // Could it be a dead end?
        }
    }
    'N' // Every way is blocked.
}

// The next cell that way. The edges wrap.
fn step(board: &[Vec<char>], row: usize, column: usize, way: char) -> (usize, usize) {
    let (rows, columns) = (board.len(), board[0].len());
    match way {
        'N' => ((row + rows - 1) % rows, column),
        'E' => (row, (column + 1) % columns),
        'S' => ((row + 1) % rows, column),
        _ => (row, (column + columns - 1) % columns),
    }
}

// The rest talks to the arena, one line for each turn. You need not change it.
fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let parts: Vec<&str> = line.split(';').collect();
        let (row, column) = (parts[1].parse().unwrap(), parts[2].parse().unwrap());
        let board: Vec<Vec<char>> = parts[3].split('/').map(|row| row.chars().collect()).collect();
        std::println!("{}", choose_move(&board, row, column));
    }
}
