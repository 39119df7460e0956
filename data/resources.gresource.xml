<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/hexgame/Hex">
    <file alias="style.css">ui/style.css</file>
    <file>ui/game-list.ui</file>
    <file>ui/menu.ui</file>
    <file>ui/moves-page.ui</file>
    <file>ui/new-game.ui</file>
    <file>ui/preferences.ui</file>
    <file>ui/set-up-bar.ui</file>
    <file>ui/shortcuts.ui</file>
    <file>ui/window.ui</file>
  </gresource>
  <gresource prefix="/org/hexgame/Hex/icons/scalable/apps">
    <file alias="org.hexgame.Hex.svg">icons/org.hexgame.Hex.svg</file>
    <file alias="org.hexgame.Hex-symbolic.svg">icons/org.hexgame.Hex-symbolic.svg</file>
  </gresource>
</gresources>
