#[allow(unused_imports)]
use std::{eprint as print, eprintln as println}; // Anything you print goes to your bot's log.

// Return a move such as "move;3", "retreat;1", "attack;22" or "shuffle".
fn choose_move(my_tiles: &[usize], distance: usize) -> String {
    println!("Tiles {my_tiles:?} distance {distance}");
    // This is written on the board, under cell 7.
    println!("@text 7 1 I was {distance} away");
    if my_tiles.contains(&distance) {
        return format!("attack;{distance}"); // Two or three tiles would hit harder...
    }
    for &tile in my_tiles {
        if tile < distance {
            return format!("move;{tile}");
        }
    }
    format!("retreat;{}", my_tiles[0])
}

// The rest talks to the arena, one line for each turn. You need not change it.
fn main() {
    for line in std::io::stdin().lines() {
        let board = line.unwrap();
        let parts: Vec<&str> = board.split(';').collect();
        let tiles: Vec<usize> = parts[1].bytes().map(|b| usize::from(b - b'0')).collect();
        let island = parts[2];
        let distance = island.find('2').unwrap() - island.find('1').unwrap();
        std::println!("{}", choose_move(&tiles, distance));
    }
}
