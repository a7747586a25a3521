<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tabard">
    <comment>Tabard document</comment>
    <sub-class-of type="application/json"/>
    <icon name="tabard"/>
    <generic-icon name="tabard"/>
    <glob pattern="*.tabard"/>
  </mime-type>
</mime-info>
