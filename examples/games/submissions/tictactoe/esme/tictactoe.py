board = [" "] * 9
lines = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
mark = "X"
while True:
    spot = int(input(mark + " to move: ")) - 1
    if board[spot] != " ":
        continue
    board[spot] = mark
    for row in (0, 3, 6):
        print("|".join(board[row : row + 3]))
    if any(board[a] == board[b] == board[c] == mark for a, b, c in lines):
        print("O" if mark == "X" else "X", "wins")
        break
    if " " not in board:
        print("Tie")
        break
    mark = "O" if mark == "X" else "X"
