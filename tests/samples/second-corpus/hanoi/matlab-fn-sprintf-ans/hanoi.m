function hanoi(n, from, to, using)
if n >= 1
    hanoi(n-1, from, using, to)
    sprintf('Move disk %d from %s to %s', n, from, to)
    hanoi(n-1, using, to, from)
end
end
