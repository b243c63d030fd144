# Finds a JDK for ./backplane and ./check.

# Sets "feature" to the version of the JDK in a folder, such as 17, or to 0 if there is none.
read_feature() {
  feature=0
  if [[ -x $1/bin/javac && -r $1/release && $(<"$1/release") =~ JAVA_VERSION=\"([0-9]+) ]]; then
    feature=${BASH_REMATCH[1]}
  fi
}

# Exports JAVA_HOME, which is the user's or else the newest JDK, and sets jdk_feature to its version.
choose_jdk() {
  local candidates=("${JAVA_HOME-}") folder feature javac
  if [[ -z ${JAVA_HOME-} ]]; then
    candidates=(/usr/lib/jvm/* /usr/java/* ~/.sdkman/candidates/java/* ~/.jdks/*)
    javac=$(command -v javac) && javac=$(readlink -f "$javac") && candidates=("${javac%/bin/javac}" "${candidates[@]}")
  fi
  jdk_feature=16
  for folder in "${candidates[@]}"; do
    read_feature "$folder"
    if ((feature > jdk_feature)); then
      jdk_feature=$feature
      export JAVA_HOME=$folder
    fi
  done
  if ((jdk_feature < 17)); then
    echo "backplane: found no JDK 17 or newer${JAVA_HOME:+ in $JAVA_HOME}. Set JAVA_HOME to the folder of one." >&2
    exit 1
  fi
}
