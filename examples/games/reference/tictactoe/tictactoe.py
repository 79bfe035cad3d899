"""Tic-tac-toe for two people at one keyboard."""

from itertools import cycle

SQUARES = "123456789"
ROWS = ["123", "456", "789"]
COLUMNS = ["147", "258", "369"]
DIAGONALS = ["159", "357"]


def show(board: dict[str, str]) -> None:
    """Print each square's mark, or its number while it is free."""
    for row in ROWS:
        print(" | ".join(board.get(square, square) for square in row))


def ask_for_square(board: dict[str, str], mark: str) -> str:
    """Ask until this player names a free square."""
    while True:
        square = input(f"Player {mark}, choose a square: ").strip()
        if square in set(SQUARES) - set(board):
            return square
        print("That is not a free square.")


def has_won(board: dict[str, str], mark: str) -> bool:
    return any(all(board.get(square) == mark for square in line) for line in ROWS + COLUMNS + DIAGONALS)


def main() -> None:
    board: dict[str, str] = {}
    show(board)
    for mark in cycle("XO"):
        board[ask_for_square(board, mark)] = mark
        show(board)
        if has_won(board, mark):
            print(f"Player {mark} wins!")
            return
        if len(board) == len(SQUARES):
            print("It is a draw.")
            return


if __name__ == "__main__":
    main()
