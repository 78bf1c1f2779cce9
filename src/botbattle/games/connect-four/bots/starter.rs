use std::eprintln as println; // Anything you print with println! goes to your bot's log.

// Returns a column. rows[0] is the top row; 0 is free, and 1 and 2 are the players.
fn choose_move(rows: &[Vec<u8>], me: u8) -> usize {
    println!("I am player {me}");
    // The first column with room. Is the middle better?
    rows[0].iter().position(|&disc| disc == 0).unwrap()
}

// The rest talks to the arena. You need not change it.
fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let parts: Vec<&str> = line.split(';').collect();
        let discs = |row: &str| row.bytes().map(|disc| disc - b'0').collect();
        let rows: Vec<Vec<u8>> = parts[1].split('/').map(discs).collect();
        std::println!("{}", choose_move(&rows, parts[0].parse().unwrap()));
    }
}
