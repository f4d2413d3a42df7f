"""Records in files: the native format, Botzone's logs, IJCAI text and the human games."""
