from euleragent_kit.cli import main

main()
