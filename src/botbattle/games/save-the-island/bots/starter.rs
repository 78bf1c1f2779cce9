use std::eprintln as println; // Anything you print with println! goes to your bot's log.

// Returns a move such as move;3 or retreat;1 or attack;22 or shuffle.
fn choose_move(my_tiles: &[usize], distance: usize) -> String {
    println!("Tiles {my_tiles:?} distance {distance}");
    let smallest = *my_tiles.iter().min().unwrap();
    if my_tiles.contains(&distance) {
        format!("attack;{distance}") // One tile is easy to block. Try more!
    } else if smallest < distance {
        format!("move;{smallest}")
    } else {
        format!("retreat;{smallest}")
    }
}

// The rest talks to the arena. You need not change it.
fn main() {
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let parts: Vec<&str> = line.split(';').collect();
        let tiles: Vec<usize> = parts[1].bytes().map(|tile| (tile - b'0') as usize).collect();
        let distance = parts[2].find('2').unwrap() - parts[2].find('1').unwrap();
        std::println!("{}", choose_move(&tiles, distance));
    }
}
