export class ProjectedSheet {}
export class TeachersSheet {}
