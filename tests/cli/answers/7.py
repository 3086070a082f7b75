from model import write

write(backwards=True, deadlines=True)
