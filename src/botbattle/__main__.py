from botbattle.cli import main

main()
