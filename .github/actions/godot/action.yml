name: Install Godot
description: Fetches the official editor for this runner, checks its sum, and sets GODOT to it.

runs:
  using: composite
  steps:
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/install.sh"
