# Sourced by the other scripts here. Sets FIRN_ROOT and JAVA_HOME, and keeps Snowflake's driver off the network.

FIRN_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

# The driver and the cloud SDKs inside it would otherwise probe cloud metadata addresses.
export SNOWFLAKE_DISABLE_PLATFORM_DETECTION=true SNOWFLAKE_DISABLE_MINICORE=true
export AWS_EC2_METADATA_DISABLED=true GOOGLE_CLOUD_PROJECT=none NO_GCE_CHECK=true

find_jdk() {
  local home on_path
  on_path=$(readlink -f "$(command -v javac)" 2>/dev/null || true)
  for home in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /opt/java/* "${HOME:-}"/.jdks/* \
    "${HOME:-}"/.sdkman/candidates/java/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    if [[ -x $home/bin/javac ]] && grep -qs '^JAVA_VERSION="25[."-]' "$home/release"; then
      echo "$home"
      return
    fi
  done
  return 1
}

if ! JAVA_HOME=$(find_jdk); then
  cat >&2 <<'MESSAGE'
Firn needs JDK 25, and none was found. Install one, or point JAVA_HOME at one that you have.
  Debian 13, Ubuntu   sudo apt install openjdk-25-jdk-headless
  Fedora              sudo dnf install java-25-openjdk-devel
  macOS               brew install --cask temurin@25
  Anywhere else       https://adoptium.net/temurin/releases/?version=25
MESSAGE
  exit 1
fi
export JAVA_HOME
