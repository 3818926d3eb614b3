function value = {{function}}(m, n)
    % {{title}}
    % TODO: return ack(m, n), using recursion.
    value = 0;
end
