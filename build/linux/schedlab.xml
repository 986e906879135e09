<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-schedlab-session">
    <comment>Schedlab session</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="schedlab"/>
    <glob pattern="*.schedlab"/>
  </mime-type>
</mime-info>
