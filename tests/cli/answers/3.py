from model import write

write()
