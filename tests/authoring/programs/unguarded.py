def letter(score):
    if score >= 90:
        return "A"
    if score >= 70:
        return "B"
    return "F"


def remark(score):
    return "Well done, you passed!" if score >= 70 else "Do try again."


def main():
    score = int(input("Your score: "))
    print(letter(score), remark(score))
    print("Missed:", 100 - score)


main()
