def game(one, two):
    board = list("123456789")
    for move in range(9):
        who, mark = (("Player 1", one), ("Player 2", two))[move % 2]
        print(board[:3], board[3:6], board[6:], sep="\n")
        print(who + "'s turn")
        square = input()
        while square not in board:
            square = input()
        board[int(square) - 1] = mark
        for start, step in ((0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)):
            if board[start] == board[start + step] == board[start + 2 * step]:
                return "The winner is " + who
    return "Cat's game"


choice = ""
while choice not in ("X", "O"):
    choice = input("Player 1, X or O? ").upper()
print(game(choice, "O" if choice == "X" else "X"))
while input("Play again? (y/n) ") == "y":
    print(game("X", "O"))
