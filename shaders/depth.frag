// Shadow maps keep only the depth.

void main() {}
