<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.tabard.Tabard</id>
  <name>Tabard</name>
  <summary>Edit characters and run fights for tabletop role-playing games</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Tabard edits characters, forecasts and runs fights, and prints to PDF, for DragonNet, edd2,
      Earthdawn First Edition and Dolmenwood. It is unofficial, and never uses the network.
    </p>
  </description>
  <launchable type="desktop-id">tabard.desktop</launchable>
  <provides>
    <binary>tabard</binary>
    <mediatype>application/x-tabard</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
