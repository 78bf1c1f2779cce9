use std::eprintln as println; // Anything you print with println! goes to your bot's log.

// Returns a cell from 0 to 8. In `cells`, 0 is free, and 1 and 2 are the players.
fn choose_move(cells: &[u8], me: u8) -> usize {
    println!("I am player {me} and I see {cells:?}");
    // The first free cell. Could you win, or block, instead?
    cells.iter().position(|&cell| cell == 0).unwrap()
}

// The rest talks to the arena. You need not change it.
fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let parts: Vec<&str> = line.split(';').collect();
        let cells: Vec<u8> = parts[1].bytes().map(|mark| mark - b'0').collect();
        std::println!("{}", choose_move(&cells, parts[0].parse().unwrap()));
    }
}
