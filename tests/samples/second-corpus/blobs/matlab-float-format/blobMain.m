function blobMain
img = dlmread('input.txt');
share = 100 * mean(img(:));
n = 0;
for k = 1:numel(img)
    if img(k) == 1
        [r, c] = ind2sub(size(img), k);
        img = grow(img, r, c);
        n = n + 1;
    end
end
fprintf('Antal klumpar: %f\n', n);
fprintf('Andel ettor: %.0f%%\n', share);
end

function img = grow(img, r, c)
img(r, c) = 0;
if r > 1 && img(r-1, c), img = grow(img, r-1, c); end
if c > 1 && img(r, c-1), img = grow(img, r, c-1); end
if r < size(img, 1) && img(r+1, c), img = grow(img, r+1, c); end
if c < size(img, 2) && img(r, c+1), img = grow(img, r, c+1); end
end
