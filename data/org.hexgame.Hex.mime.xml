<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hex-sgf">
    <comment>Hex game record</comment>
    <comment xml:lang="fr">partie de Hex</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.hexgame.Hex"/>
    <glob pattern="*.hsgf"/>
    <!-- Below the weight of Go's type, so that a .sgf file is Hex only if its content says so. -->
    <glob pattern="*.sgf" weight="40"/>
    <magic priority="80">
      <match type="string" offset="0:16" value="(">
        <match type="string" offset="1:1024" value="GM[11]"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
