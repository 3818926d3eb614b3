function padded = padarray(values, margin, varargin)
  filling = 0;
  sides = [1 1];
  for option = varargin(:)'
    if isscalar(option{1})
      filling = option{1};
    elseif any(strcmp(option{1}, {'pre', 'post', 'both'}))
      sides = ~strcmp(option{1}, {'post', 'pre'});
    else
      error('gradewright:unsupported', 'padarray with ''%s''', option{1});
    end
  end
  margin(end + 1:2) = 0;
  padded = repmat(feval(class(values), filling), size(values) + margin * sum(sides));
  padded(margin(1) * sides(1) + (1:size(values, 1)), margin(2) * sides(1) + (1:size(values, 2))) = values;
end
