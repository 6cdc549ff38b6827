export class ProjectedGames {}
export class TeachersGames {}
export function gamesSetup() {}
