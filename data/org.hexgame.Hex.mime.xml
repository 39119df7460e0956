<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hex-sgf">
    <comment>Hex game record</comment>
    <comment xml:lang="de">Hex-Partiedatei</comment>
    <comment xml:lang="es">Registro de partida de Hex</comment>
    <comment xml:lang="fr">Fichier de partie de Hex</comment>
    <comment xml:lang="it">Trascrizione di partita di Hex</comment>
    <comment xml:lang="pl">Zapis partii Hex</comment>
    <comment xml:lang="pt_BR">Registro de partida de Hex</comment>
    <comment xml:lang="ru">Запись партии в Hex</comment>
    <comment xml:lang="zh_CN">Hex 棋谱</comment>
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
