<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/hexgame/Hex">
    <file alias="style.css">ui/style.css</file>
    <file>ui/coach-page.ui</file>
    <file>ui/compact-header.ui</file>
    <file>ui/drawing-bar.ui</file>
    <file>ui/engine.ui</file>
    <file>ui/exercise-page.ui</file>
    <file>ui/explore-page.ui</file>
    <file>ui/finish-card.ui</file>
    <file>ui/friend-bar.ui</file>
    <file>ui/friend-options.ui</file>
    <file>ui/full-header.ui</file>
    <file>ui/game-list.ui</file>
    <file>ui/game-row.ui</file>
    <file>ui/information.ui</file>
    <file>ui/learn-page.ui</file>
    <file>ui/library-filters.ui</file>
    <file>ui/library.ui</file>
    <file>ui/menu.ui</file>
    <file>ui/moves-page.ui</file>
    <file>ui/my-play.ui</file>
    <file>ui/new-game.ui</file>
    <file>ui/panel.ui</file>
    <file>ui/player-card.ui</file>
    <file>ui/player-choice.ui</file>
    <file>ui/preferences.ui</file>
    <file>ui/review-page.ui</file>
    <file>ui/rules.ui</file>
    <file>ui/set-up-bar.ui</file>
    <file>ui/shortcuts.ui</file>
    <file>ui/status-bar.ui</file>
    <file>ui/teaching-bar.ui</file>
    <file>ui/window.ui</file>
    <file>sounds/end.oga</file>
    <file>sounds/stone.oga</file>
  </gresource>
  <gresource prefix="/org/hexgame/Hex/icons/scalable/apps">
    <file alias="org.hexgame.Hex.svg">icons/org.hexgame.Hex.svg</file>
    <file alias="org.hexgame.Hex-symbolic.svg">icons/org.hexgame.Hex-symbolic.svg</file>
  </gresource>
  <gresource prefix="/org/hexgame/Hex/icons/64x64/apps">
    <file alias="hex-window.png">icons/hex-window.png</file>
  </gresource>
  <gresource prefix="/org/hexgame/Hex/icons/scalable/actions">
    <file alias="hex-chat-symbolic.svg">icons/hex-chat-symbolic.svg</file>
    <file alias="hex-coach-symbolic.svg">icons/hex-coach-symbolic.svg</file>
    <file alias="hex-learn-symbolic.svg">icons/hex-learn-symbolic.svg</file>
    <file alias="hex-moves-symbolic.svg">icons/hex-moves-symbolic.svg</file>
    <file alias="hex-review-symbolic.svg">icons/hex-review-symbolic.svg</file>
  </gresource>
</gresources>
