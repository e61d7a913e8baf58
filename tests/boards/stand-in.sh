#!/bin/sh
# Stands in for whichever tool it is linked as. It records its arguments, one a line, in $CALLS.
tool=${0##*/}
case $1 in
  -V | --version) echo "$tool 1.0" && exit ;;
esac
printf '%s\n' "$@" >"$CALLS/$tool"
[ "$tool" != openFPGALoader ] || echo "$*" >>"$CALLS/loads"

if [ "$tool" = "$FAILING_TOOL" ]; then
  echo "$FAILURE" >&2
  exit "${FAILURE_STATUS:-1}"
fi
if [ "$tool" = "$HANGING_TOOL" ]; then
  exec 3>"$CALLS/lifeline"
  /bin/sleep 10 3>&-
  echo "it outlived the build" >&3
fi
case $tool in
  yosys) echo '{}' >netlist.json ;;
  nextpnr-*)
    case "$*" in
      *"--seed $LUCKY_SEED "*) echo "$LUCKY_REPORT" >timing.json ;;
      *) echo "$TIMING_REPORT" >timing.json ;;
    esac
    ;;
  icepack | ecppack | gowin_pack) echo "a bitstream" >packed ;;
  openFPGALoader)
    for file; do :; done
    case $file in
      */top.*) read -r contents <"$file" && [ "$contents" = "a bitstream" ] ;;
      */assets.bin) [ -s "$file" ] && echo "$AFTER_ASSETS" && exit "${ASSETS_STATUS:-0}" ;;
    esac
    ;;
esac
