export class PupilsSheet {}
