function value = ack(m, n)
    if m == 0
        value = n + 1;
    elseif n == 0
        value = ack(m - 1, 1);
    else
        value = ack(m - 1, ack(m, n - 1));
    end
end
