from whosays.cli.main import main

main()
