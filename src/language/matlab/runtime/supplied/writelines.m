function writelines(lines, name)
  file = fopen(gradewright_plain(name), 'w');
  fprintf(file, '%s\n', gradewright_texts(lines){:});
  fclose(file);
end
