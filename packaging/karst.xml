<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-karst-world">
    <comment>Karst world</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="karst"/>
    <glob pattern="*.karst"/>
  </mime-type>
</mime-info>
