from recurring.cli import main

main()
