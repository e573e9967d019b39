#!/usr/bin/env bash
# Usage: fetch-godot.sh FOLDER
# Leaves Godot in FOLDER/bin on a Debian machine whose own release has no Godot 4.6.
# It unpacks Debian testing's signed packages there: no root, no change to the system.
set -euo pipefail

home=$1
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sed -n 1p) ||
  { echo "apt has no Debian mirror configured" >&2; exit 1; }

apt=$home/apt root=$home/root staged=$home/staged
mkdir -p "$apt"/{lists/partial,cache/archives/partial,none} "$root" "$staged/lib"
: >"$apt/status"
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" >"$apt/sources.list"
private=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/none"
  -o "Dir::Etc::PreferencesParts=$apt/none" -o "Dir::State::Lists=$apt/lists" -o "Dir::State::status=$apt/status"
  -o "Dir::Cache=$apt/cache" -o Debug::NoLocking=1 -o "APT::Sandbox::User=$(id -un)")
graphics=(libgl1 libglx-mesa0 libgl1-mesa-dri libegl1 mesa-vulkan-drivers libvulkan1)
apt-get "${private[@]}" update
apt-get "${private[@]}" install -y --download-only --no-install-recommends \
  godot godot-template-release patchelf "${graphics[@]}"
for deb in "$apt"/cache/archives/*.deb; do dpkg-deb -x "$deb" "$root"; done

libs=$root/usr/lib/$(uname -m)-linux-gnu
loaders=("$libs"/ld-linux-*.so.*)
loader=${loaders[0]}
patchelf() { "$loader" --library-path "$libs" "$root/usr/bin/patchelf" "$@"; }

# A library with a RUNPATH of its own ignores the program's RPATH, so it gets a copy without one.
for lib in "$libs"/*.so* "$libs"/pulseaudio/*.so*; do
  [[ -f $lib && ! -L $lib && -n $(patchelf --print-rpath "$lib" 2>/dev/null) ]] || continue
  copy=$staged/lib/$(patchelf --print-soname "$lib")
  cp "$lib" "$copy"
  patchelf --remove-rpath "$copy"
done

# Patched rather than wrapped: F5 and exports start Godot again by its own executable path.
for program in godot godot-template-release; do
  cp "$root/usr/bin/$program" "$staged/"
  patchelf --set-interpreter "$loader" "$staged/$program"
  patchelf --force-rpath --set-rpath "$home/bin/lib:$libs:$libs/pulseaudio" "$staged/$program"
done
mv "$staged" "$home/bin"
rm -r "$apt"
