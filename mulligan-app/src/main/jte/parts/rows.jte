@import dev.mulligan.app.html.Chart
@import dev.mulligan.app.html.Segment
@import dev.mulligan.app.html.Series
@import dev.mulligan.app.html.Words
@param Chart chart
@param String id
@param String of
@param int more = 0
@if(!chart.bars().isEmpty())
  <section id="${id}">
    <h2>${chart.title()}</h2>
    <p class="quiet">${chart.summary()}</p>
    <div class="panel">
      <table class="rows">
        <thead>
          <tr>
            <th scope="col">${of}</th>
            <td class="bar"></td>
            @for(Series series : chart.series())
              <th scope="col"><span class="key ${series.tone().css()}">${series.name()}</span></th>
            @endfor
          </tr>
        </thead>
        <tbody>
          @for(Chart.Bar bar : chart.bars())
            <tr>
              <th scope="row"><bdi>${bar.label()}</bdi><small>${bar.note()}</small></th>
              <td class="bar">
                <svg aria-hidden="true">
                  @for(Segment part : chart.segments(bar))
                    <rect class="${part.tone().css()}" x="${part.start()}" width="${part.length()}" height="100%" rx="2"></rect>
                  @endfor
                </svg>
              </td>
              @for(long value : bar.values())
                <td>${Words.number(value)}</td>
              @endfor
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
    @template.parts.more(count = more)
  </section>
@endif
