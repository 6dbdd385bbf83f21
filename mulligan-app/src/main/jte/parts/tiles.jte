@import dev.mulligan.app.html.Tile
@import java.util.List
@param List<Tile> tiles
<ul class="tiles">
  @for(Tile tile : tiles)
    <li class="panel ${tile.tone().css()}">
      @if(tile.section().isEmpty())
        <span>${tile.label()}</span>
      @else
        <a href="#${tile.section()}">${tile.label()}</a>
      @endif
      <strong>${tile.value()}</strong>
      <small>${tile.note()}</small>
    </li>
  @endfor
</ul>
