"""A small Reversi player: minimax, two plies deep. Try it with

    recurve reversi match 'cmd:python3 reversi_player.py {board}' alpha-beta --games 2

The board is 64 squares from a1 to h8, row by row, then a space and the side to move.
"""
import sys

DEPTH = 2
CORNERS = [0, 7, 56, 63]
DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
OPPONENT = {"X": "O", "O": "X"}


def flips(board, me, square):
    """The discs that turn over if `me` plays on `square`."""
    flipped = []
    for dx, dy in DIRECTIONS:
        x, y, run = square % 8 + dx, square // 8 + dy, []
        while 0 <= x < 8 and 0 <= y < 8 and board[8 * y + x] == OPPONENT[me]:
            run.append(8 * y + x)
            x, y = x + dx, y + dy
        if 0 <= x < 8 and 0 <= y < 8 and board[8 * y + x] == me:
            flipped += run
    return flipped


def moves(board, me):
    return [square for square in range(64) if board[square] == "-" and flips(board, me, square)]


def play(board, me, square):
    changed = flips(board, me, square) + [square]
    return [me if place in changed else disc for place, disc in enumerate(board)]


def discs(board, side):
    """A corner counts as twenty more, since it can never be turned over."""
    return board.count(side) + 20 * sum(board[corner] == side for corner in CORNERS)


def minimax(board, me, depth):
    """What the board is worth to `me`, who is to move."""
    you = OPPONENT[me]
    if depth == 0:
        return discs(board, me) - discs(board, you)
    boards = [play(board, me, square) for square in moves(board, me)] or [board]  # or a pass
    return max(-minimax(after, you, depth - 1) for after in boards)


board, me = sys.argv[1].split()
best = max(moves(board, me), key=lambda s: -minimax(play(board, me, s), OPPONENT[me], DEPTH - 1))
print("abcdefgh"[best % 8] + str(best // 8 + 1))
