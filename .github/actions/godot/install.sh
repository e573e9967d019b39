#!/usr/bin/env bash
set -euo pipefail

release=4.6.3-stable
name=Godot_v$release
case $RUNNER_OS in
  Linux) archive=${name}_linux.x86_64.zip executable=${name}_linux.x86_64 ;;
  Windows) archive=${name}_win64.exe.zip executable=${name}_win64_console.exe ;;
  macOS) archive=${name}_macos.universal.zip executable=Godot.app/Contents/MacOS/Godot ;;
esac

folder=$RUNNER_TEMP/godot
mkdir -p "$folder"
cd "$folder"
for file in "$archive" SHA512-SUMS.txt; do
  curl --fail --silent --show-error --location --retry 3 --remote-name \
    "https://github.com/godotengine/godot/releases/download/$release/$file"
done
sum=$(openssl dgst -sha512 -r "$archive" | cut -d ' ' -f 1)
grep -q "^$sum " SHA512-SUMS.txt || { echo "$archive does not have its published sum" >&2; exit 1; }
unzip -q "$archive"
echo "GODOT=$folder/$executable" >>"$GITHUB_ENV"
