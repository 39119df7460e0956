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
    <key name="stone-marks" type="b">
      <default>false</default>
      <summary>Mark each stone with a bar that points at its edges</summary>
    </key>
    <key name="orientation" type="s">
      <choices>
        <choice value="flat"/>
        <choice value="upright"/>
        <choice value="diamond"/>
        <choice value="upright-diamond"/>
      </choices>
      <default>'flat'</default>
      <summary>How the board lies</summary>
    </key>
    <key name="upside-down" type="b">
      <default>false</default>
      <summary>Turn the board by half</summary>
    </key>
    <key name="stones" type="s">
      <choices>
        <choice value="cells"/>
        <choice value="go"/>
      </choices>
      <default>'cells'</default>
      <summary>Filled cells, or round stones on a grid</summary>
    </key>
    <key name="shading" type="s">
      <choices>
        <choice value="none"/>
        <choice value="rings"/>
        <choice value="pattern"/>
      </choices>
      <default>'none'</default>
      <summary>Which empty cells are darker</summary>
    </key>
    <key name="palette" type="s">
      <choices>
        <choice value="classic"/>
        <choice value="bright"/>
        <choice value="contrast"/>
      </choices>
      <default>'classic'</default>
      <summary>The shades of red and blue</summary>
    </key>
    <key name="sounds" type="b">
      <default>true</default>
      <summary>Play a sound for each stone and at the end</summary>
    </key>
    <key name="offer-lessons" type="b">
      <default>true</default>
      <summary>Offer the first lesson beside an empty board</summary>
    </key>
    <key name="engines" type="a(ss)">
      <default>[]</default>
      <summary>The name and command line of each HTP engine</summary>
    </key>
    <key name="analysis-engine" type="s">
      <default>''</default>
      <summary>The name of the engine that analyses; empty for the built-in one</summary>
    </key>
    <key name="red" type="s">
      <default>'human'</default>
      <summary>Who plays Red: human, random, heuristic, level-1 to level-8, or engine:NAME</summary>
    </key>
    <key name="blue" type="s">
      <default>'human'</default>
      <summary>Who plays Blue: human, random, heuristic, level-1 to level-8, or engine:NAME</summary>
    </key>
    <key name="opponent" type="s">
      <default>'level-1'</default>
      <summary>The opponent that New Game offers, named as for Red and Blue</summary>
    </key>
    <key name="own-color" type="s">
      <choices>
        <choice value="red"/>
        <choice value="blue"/>
        <choice value="by-turns"/>
      </choices>
      <default>'red'</default>
      <summary>The colour that New Game offers</summary>
    </key>
    <key name="own-name" type="s">
      <default>''</default>
      <summary>The name that New Game offers for the user</summary>
    </key>
    <key name="aliases" type="s">
      <default>''</default>
      <summary>The user's names in records, apart by commas</summary>
    </key>
    <key name="friend-name" type="s">
      <default>''</default>
      <summary>The name that New Game offers for a human opponent</summary>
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
    <key name="learning" type="b">
      <default>false</default>
      <summary>Whether the status bar leads back to the Learn page between games</summary>
    </key>
    <key name="friend-way" type="s">
      <choices>
        <choice value="local"/>
        <choice value="internet"/>
        <choice value="links"/>
      </choices>
      <default>'local'</default>
      <summary>The way to a friend that New Game offers</summary>
    </key>
    <key name="relay" type="s">
      <default>''</default>
      <summary>The URL of the iroh relay for games that are hosted on the internet; empty for the public ones</summary>
    </key>
    <key name="teaching" type="b">
      <default>false</default>
      <summary>Whether the coach stops serious mistakes in a new game against the computer</summary>
    </key>
    <key name="handicap" type="u">
      <range min="0" max="9"/>
      <default>0</default>
      <summary>The free moves for Red that New Game offers</summary>
    </key>
    <key name="thinking-time" type="d">
      <range min="0.1" max="600"/>
      <default>1</default>
      <summary>Seconds that Level 8 thinks about a move</summary>
    </key>
    <key name="pace" type="d">
      <range min="0" max="10"/>
      <default>0.4</default>
      <summary>The least seconds that a computer’s move takes</summary>
    </key>
    <key name="clock-time" type="d">
      <range min="0" max="86400"/>
      <default>0</default>
      <summary>Seconds on each clock at the start; 0 for no clocks</summary>
    </key>
    <key name="clock-increment" type="d">
      <range min="0" max="3600"/>
      <default>0</default>
      <summary>Seconds that each move adds to its clock</summary>
    </key>
    <key name="panel-width" type="i">
      <range min="1" max="16384"/>
      <default>290</default>
      <summary>Width of the side panel</summary>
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
