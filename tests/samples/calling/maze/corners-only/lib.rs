pub enum Fault {
    Empty,
}

pub fn route(maze: &[Vec<bool>]) -> Result<Option<Vec<Vec<bool>>>, Fault> {
    let mut seen = vec![vec![false; maze.first().ok_or(Fault::Empty)?.len()]; maze.len()];
    let mut path = seen.clone();
    Ok(walk(maze, 0, 0, &mut seen, &mut path).then_some(path))
}

fn walk(maze: &[Vec<bool>], r: usize, c: usize, seen: &mut [Vec<bool>], path: &mut [Vec<bool>]) -> bool {
    if r >= maze.len() || c >= maze[r].len() || !maze[r][c] || seen[r][c] {
        return false;
    }
    seen[r][c] = true;
    let steps = [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))];
    let is_end = r + 1 == maze.len() && c + 1 == maze[r].len();
    path[r][c] = is_end || steps.into_iter().any(|(r, c)| walk(maze, r, c, seen, path));
    path[r][c]
}
