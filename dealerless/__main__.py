from dealerless.cli import main

main()
