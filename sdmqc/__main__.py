from sdmqc.cli import main

main()
