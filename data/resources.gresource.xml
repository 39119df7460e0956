<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/hexgame/Hex/icons/scalable/apps">
    <file alias="org.hexgame.Hex.svg">icons/org.hexgame.Hex.svg</file>
    <file alias="org.hexgame.Hex-symbolic.svg">icons/org.hexgame.Hex-symbolic.svg</file>
  </gresource>
</gresources>
