fn main() {
    let hoard = vec![1u8; 300 << 20];
    for board in std::io::stdin().lines() {
        println!("ok {}", hoard[board.unwrap().len()]);
    }
}
