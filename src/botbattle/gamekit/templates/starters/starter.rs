use std::eprintln as println; // Anything you print with println! goes to your bot's log.

// The game's rules say what a board and a move look like.
fn choose_move(board: &str) -> String {
    println!("The board is {board}");
    println!("@plot length {}", board.len()); // This makes a chart beside the board.
    "1".to_string()
}

// The rest talks to the arena, one line for each board. You need not change it.
fn main() {
    for board in std::io::stdin().lines() {
        std::println!("{}", choose_move(&board.unwrap()));
    }
}
