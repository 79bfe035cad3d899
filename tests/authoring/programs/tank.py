class Tank:
    def __init__(self, capacity):
        self.capacity = capacity
        self.level = 0

    def fill(self, amounts):
        if self.level + sum(amounts) > self.capacity:
            raise ValueError("It would overflow.")
        self.level += sum(amounts)
