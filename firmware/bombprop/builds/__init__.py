"""A build is what the game is played on. Only this folder names a pin, a mux or a bus."""

MACROPAD_ID = "adafruit_macropad_rp2040"  # its `board.board_id`
