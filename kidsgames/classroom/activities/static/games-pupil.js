export class PupilsGames {}
