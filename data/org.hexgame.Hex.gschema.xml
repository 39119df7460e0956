<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.hexgame.Hex" path="/org/hexgame/Hex/">
    <key name="labels" type="b">
      <default>false</default>
      <summary>Show the group id of each cell</summary>
    </key>
    <key name="coords" type="b">
      <default>false</default>
      <summary>Show the column and row of each cell</summary>
    </key>
    <key name="colors" type="b">
      <default>true</default>
      <summary>Paint cells and borders in their owner's colour</summary>
    </key>
    <key name="move-numbers" type="b">
      <default>false</default>
      <summary>Show move numbers on the stones</summary>
    </key>
    <key name="red" type="s">
      <default>'human'</default>
      <summary>Who plays Red: human, random, heuristic, or level-1 to level-8</summary>
    </key>
    <key name="blue" type="s">
      <default>'human'</default>
      <summary>Who plays Blue: human, random, heuristic, or level-1 to level-8</summary>
    </key>
    <key name="columns" type="u">
      <range min="1" max="64"/>
      <default>11</default>
      <summary>Columns of the board</summary>
    </key>
    <key name="rows" type="u">
      <range min="1" max="64"/>
      <default>11</default>
      <summary>Rows of the board</summary>
    </key>
    <key name="swap-rule" type="b">
      <default>false</default>
      <summary>Play new games with the swap rule</summary>
    </key>
    <key name="thinking-time" type="d">
      <range min="0.1" max="600"/>
      <default>1</default>
      <summary>Seconds that Level 8 thinks about a move</summary>
    </key>
    <key name="window-width" type="i">
      <range min="1" max="16384"/>
      <default>1100</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <range min="1" max="16384"/>
      <default>740</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
  </schema>
</schemalist>
