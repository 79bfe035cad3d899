def rectangle(width, height):
    return width * height


def average(values):
    return sum(values) / len(values)
