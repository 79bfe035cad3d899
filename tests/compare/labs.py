"""Reference solutions, each with the keys of its check."""

LEAP = (
    """
    year = int(input("Year: "))
    if year % 4 == 0 and (year % 100 != 0 or year % 400 == 0):
        print(year, "is a leap year.")
    else:
        print(year, "is not a leap year.")
    """,
    "inputs = [{ integer = [1, 9999] }]",
)
MEDAL = (
    """
    score = int(input("Score: "))
    print("Band:", "A" if score >= 80 else "B" if score >= 50 else "F")
    """,
    "inputs = [{ integer = [40, 90] }]",
)
PARITY = ('print("Even" if int(input("Number: ")) % 2 == 0 else "Odd")', "inputs = [{ integer = [1, 12] }]")
SQUARES = (
    'for n in range(1, int(input("How many? ")) + 1):\n    print(n * n)',
    "inputs = [{ integer = [1, 14] }]",
)
RECTANGLE = (
    """
    width = int(input("Width: "))
    height = int(input("Height: "))
    print("Area:", width * height)
    print("Perimeter:", 2 * (width + height))
    """,
    "inputs = [{ integer = [1, 4] }, { integer = [5, 8] }]",
)
SPEED = (
    'distance = int(input("Distance: "))\nhours = int(input("Hours: "))\nprint(f"Speed: {distance / hours:.2f}")',
    "inputs = [{ one_of = [10, 47, 120, 3500] }, { one_of = [3, 7, 9] }]",
)
LARGEST = (
    'print("Largest:", max(int(input("First: ")), int(input("Second: ")), int(input("Third: "))))',
    "inputs = [{ integer = [-20, 20] }, { integer = [-20, 20] }, { integer = [-20, 20] }]",
)
COUNT = (
    'print("Capitals:", sum(letter.isupper() for letter in input("Text: ")))',
    """inputs = [{ one_of = ["a", "Ab", "ABC 1", "no 2", "Hi There", "XYZW", "is It"] }]""",
)
BACKWARDS = (
    'print("Backwards:", input("Text: ")[::-1])',
    """inputs = [{ one_of = ["ab", "si", "Hello there", "a b c", "noon", "Zebra", "is it"] }]""",
)
PAUSES = ('print(input().replace(" ", "..."))', """inputs = [{ one_of = ["a b", "one two three", "solo", "x y"] }]""")
STAIRS = (
    'n = int(input("Height: "))\nfor row in range(1, n + 1):\n    print(" " * (n - row) + "*" * row)',
    "inputs = [{ integer = [1, 6] }]",
)
COUNTING_GAME = (
    """
    for n in range(1, int(input("Up to: ")) + 1):
        if n % 15 == 0:
            print("FizzBuzz")
        elif n % 3 == 0:
            print("Fizz")
        elif n % 5 == 0:
            print("Buzz")
        else:
            print(n)
    """,
    "inputs = [{ integer = [1, 20] }]",
)
TABLE = (
    'n = int(input("Table of: "))\nfor row in range(1, 11):\n    print(n, "x", row, "=", n * row)',
    "inputs = [{ integer = [1, 9] }]",
)
FACTORS = (
    'n = int(input("Number: "))\nprint("Factors:", [each for each in range(2, n) if n % each == 0])',
    "inputs = [{ integer = [2, 20] }]",
)
MENU = (
    """
    print("1. Add")
    print("2. Multiply")
    choice = input("Which? ")
    a, b = int(input("First: ")), int(input("Second: "))
    if choice == "1":
        print("The sum is", a + b)
    else:
        print("The product is", a * b)
    """,
    "inputs = [{ one_of = [1, 2] }, { integer = [3, 5] }, { integer = [6, 8] }]",
)
POSITIVE = (
    """
    n = int(input("Number: "))
    while n <= 0:
        n = int(input("Number: "))
    print("Cube:", n ** 3)
    """,
    "inputs = [{ one_of = [-3, 0, 2, 5], repeat = true }]",
)
RUNNING_TOTAL = (
    """
    total = 0
    while True:
        try:
            total += int(input("Amount: "))
        except EOFError:
            break
    print("Total:", total)
    """,
    "inputs = [{ integer = [1, 9], repeat = true }]\nend_input = true",
)
SHIPPING = (
    """
    weight = int(input("Weight: "))
    print(f"Cost: {weight * 3}")
    print("heavy parcel" if weight > 5 else "light parcel")
    """,
    "inputs = [{ integer = [1, 9] }]",
)
_VALID = 'print("Valid" if len(input("Code: ")) == 3 else "Not Valid")'
_CODES = """inputs = [{ one_of = ["a", "ab", "abc", "xyz", "abcd"] }]\n"""
FIXED = (_VALID, _CODES + 'wording = "fixed"')
EXACT = (_VALID, _CODES + 'wording = "exact"')
FIXED_PRICE = ("""print(f"${int(input('Items: ')) * 2.5:.2f}")""", 'inputs = [{ integer = [1, 9] }]\nwording = "fixed"')
